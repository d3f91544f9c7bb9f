package linked

import (
	"slices"
	"strings"
	"testing"
)

func TestWhichOfAFamilyOfProcessesIsOpencode(t *testing.T) {
	run := func(pid, parent int32, started int64, args string) process {
		return process{identity: identity{pid, started}, parent: parent, args: strings.Fields(args)}
	}
	for title, c := range map[string]struct {
		family []process
		want   []int32
	}{
		"with a language server": {[]process{run(1, 9, 10, ""), run(2, 1, 20, "x vue-language-server")}, []int32{1}},
		"behind a shim":          {[]process{run(1, 9, 10, "-c"), run(2, 1, 10, "-c"), run(3, 2, 20, "install")}, []int32{2}},
		"after a reused id":      {[]process{run(1, 9, 30, "serve"), run(2, 1, 20, "")}, []int32{1, 2}},
	} {
		var got []int32
		for _, p := range withoutHelpers(c.family) {
			got = append(got, p.Pid)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", title, got, c.want)
		}
	}
}
