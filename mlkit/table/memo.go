package table

// A memo is a function of cells that may repeat.
type memo struct {
	to      func(string) string
	known   map[string]string
	made    []string // the words that it worked out, among which is each different one
	repeats int
}

func (m *memo) of(cell string) string {
	word, ok := m.known[cell]
	if ok {
		m.repeats++
		return word
	}
	if m.known == nil {
		m.known = map[string]string{}
	}
	word = m.to(cell)
	m.made = append(m.made, word)
	if len(m.known) < 1000+8*m.repeats { // names and texts are not worth it
		m.known[cell] = word
	}
	return word
}
