package table

// A memo is a function of cells that may repeat.
type memo struct {
	to    func(string) string
	made  []string // the words that it worked out, among which is each different one
	asked int

	recent [64]struct{ cell, word string } // in front of known, which takes three times as long
	known  map[string]string
}

func (m *memo) of(cell string) string {
	m.asked++
	if cell == "" {
		return m.lookUp(cell)
	}
	n := len(cell)
	slot := &m.recent[(n+3*int(cell[0])+7*int(cell[n/2])+17*int(cell[n-1]))%len(m.recent)]
	if slot.cell != cell {
		slot.cell, slot.word = cell, m.lookUp(cell)
	}
	return slot.word
}

func (m *memo) lookUp(cell string) string {
	word, ok := m.known[cell]
	if ok {
		return word
	}
	if m.known == nil {
		m.known = map[string]string{}
	}
	word = m.to(cell)
	m.made = append(m.made, word)
	if repeats := m.asked - len(m.made); len(m.known) < 1000+8*repeats { // names and texts are not worth it
		m.known[cell] = word
	}
	return word
}
