// Package levels turns grey levels into features.
package levels

var scaled = func() (scaled [256]float64) {
	for level := range scaled {
		scaled[level] = float64(level) / 255
	}
	return scaled
}()

// Scale sets row to the grey levels, from 0 for black to 1 for white.
func Scale(row []float64, levels []uint8) {
	row = row[:len(levels)]
	for j, level := range levels {
		row[j] = scaled[level]
	}
}
