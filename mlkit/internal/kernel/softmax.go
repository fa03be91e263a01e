package kernel

import "slices"

// SoftmaxRows replaces each row of scores by probabilities in proportion to their
// exponentials. The rows must lie end to end.
func SoftmaxRows(scores View) {
	k := scores.cols
	RowBlocks(scores.rows, 16*k, func(from, to int) {
		block := scores.data[from*k : to*k]
		for row := range slices.Chunk(block, k) {
			largest := slices.Max(row)
			for c := range row {
				row[c] -= largest
			}
		}
		expEach(block)
		for row := range slices.Chunk(block, k) {
			sum := 0.0
			for _, e := range row {
				sum += e
			}
			for c := range row {
				row[c] /= sum
			}
		}
	})
}
