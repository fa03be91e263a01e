package eval

import (
	"math/rand/v2"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// A layout is what a split needs to know about a data set.
type layout struct {
	units units
	// strata gives each row's class, or 0 if the rows have no labels.
	strata []int
	sizes  []int // rows by stratum
}

func newLayout(data mlkit.Dataset) (layout, error) {
	if err := data.Check(); err != nil {
		return layout{}, err
	}
	classes, strata := mlkit.Encode(data.Labels)
	if data.Labels == nil {
		strata = make([]int, data.Len())
	}
	l := layout{joinRows(data), strata, make([]int, max(1, len(classes)))}
	for _, stratum := range l.strata {
		l.sizes[stratum]++
	}
	return l, nil
}

// units are the sets of rows that must stay together, in order of their first
// rows. Most are a single row, so they share one list.
type units struct {
	rows   []int
	starts []int // of each unit in rows, and then the end of the last
}

func (u units) count() int     { return len(u.starts) - 1 }
func (u units) at(i int) []int { return u.rows[u.starts[i]:u.starts[i+1]] }

// joinRows joins rows that are identical or share a group, directly or through
// other rows. An empty group name joins nothing.
func joinRows(data mlkit.Dataset) units {
	n, duplicates := data.Len(), data.Duplicates()
	parent := make([]int, n+1)
	for i := range parent {
		parent[i] = i
	}
	if duplicates == nil && data.Groups == nil {
		return units{parent[:n], parent}
	}
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	join := func(i, j int) {
		i, j = root(i), root(j)
		parent[max(i, j)] = min(i, j)
	}
	for _, copies := range duplicates {
		for _, i := range copies[1:] {
			join(copies[0], i)
		}
	}
	member := map[string]int{}
	for i, group := range data.Groups {
		if j, seen := member[group]; seen && group != "" {
			join(i, j)
		}
		member[group] = i
	}
	for i := range n {
		parent[i] = root(i)
	}
	return unitsOf(parent[:n])
}

// unitsOf takes the first row of each row's unit.
func unitsOf(firsts []int) units {
	u := units{make([]int, len(firsts)), make([]int, 1, len(firsts)+1)}
	next := make([]int, len(firsts)) // by first row: the unit's size, and then its next place
	for _, first := range firsts {
		next[first]++
	}
	for i, first := range firsts {
		if first == i {
			start := u.starts[u.count()]
			u.starts, next[i] = append(u.starts, start+next[i]), start
		}
		u.rows[next[first]] = i
		next[first]++
	}
	return u
}

// tallier returns a function that tells how many of some rows are in each stratum
// that has any. Its result holds until the next call.
func (l layout) tallier() func(rows []int) []stratumCount {
	var counts []stratumCount
	place := make([]int, len(l.sizes)) // in counts, from 1
	return func(rows []int) []stratumCount {
		for _, c := range counts {
			place[c.stratum] = 0
		}
		counts = counts[:0]
		for _, i := range rows {
			stratum := l.strata[i]
			if place[stratum] == 0 {
				counts = append(counts, stratumCount{stratum: stratum})
				place[stratum] = len(counts)
			}
			counts[place[stratum]-1].rows++
		}
		return counts
	}
}

type stratumCount struct{ stratum, rows int }

func newRandom(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0x6d6c6b6974)) }
