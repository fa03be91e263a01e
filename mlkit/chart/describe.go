package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// sentences joins the parts that are not empty, each ended by a full stop.
func sentences(parts ...string) string {
	var ended []string
	for _, part := range parts {
		if part = strings.Join(strings.Fields(part), " "); part == "" {
			continue
		}
		if !strings.ContainsAny(part[len(part)-1:], ".?!") {
			part += "."
		}
		ended = append(ended, part)
	}
	return strings.Join(ended, " ")
}

// list joins the first few items, since alt text is read aloud.
func list(items []string, separator string) string {
	const most = 10
	if len(items) > most {
		items = append(slices.Clone(items[:most-2]), fmt.Sprintf("and %d more", len(items)-most+2))
	}
	return strings.Join(items, separator)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// rounder returns a function that writes numbers to the place of the third
// digit of the largest of values. That drops the rounding noise in which
// machines differ, even from a value that should be 0.
func rounder(values ...float64) func(float64) string {
	largest := 0.0
	for _, v := range values {
		largest = max(largest, math.Abs(v))
	}
	if largest == 0 {
		return func(float64) string { return "0" }
	}
	place := min(0, int(math.Floor(math.Log10(largest)+1e-9))-2)
	return func(v float64) string {
		// The nudge settles a half, such as 0.8125, whichever side noise put it.
		v *= 1 + 1e-10
		if place < -8 || largest >= 1e9 {
			return strconv.FormatFloat(v, 'g', 3, 64)
		}
		s := decimal(v, -place)
		if strings.Contains(s, ".") {
			s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
		}
		return s
	}
}

// noise is the size under which a lone value is taken for a rounded 0.
const noise = 1e-12

// number writes one value to three digits.
func number(v float64) string {
	if math.Abs(v) < noise {
		return "0"
	}
	return rounder(v)(v)
}

// between says what values run from and to.
func between(values []float64) string {
	s := spanOf(values)
	round := rounder(s.low, s.high)
	low, high := round(s.low), round(s.high)
	if low == high {
		return low
	}
	return low + " to " + high
}

// decimal writes v with commas between its thousands, and never as -0.
func decimal(v float64, decimals int) string {
	s := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	whole, _, _ := strings.Cut(s, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	if v < 0 && strings.ContainsAny(s, "123456789") {
		return "−" + s
	}
	return s
}
