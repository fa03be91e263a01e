package digits_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/mlcourse-go/mlcourse/data/digits"
)

// The sum is that of scikit-learn's table, written with a header by Python's csv.
func TestCSVIsTheSourceTable(t *testing.T) {
	const want = "592cc047d0a1cc7fdef9fd724514209dcb45a80aa147dc3ab375e3e1a9a380f4"
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(digits.CSV()))); got != want {
		t.Errorf("got the sum %s", got)
	}
}
