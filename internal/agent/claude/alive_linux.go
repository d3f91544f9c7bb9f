package claude

import (
	"os"
	"strconv"
	"strings"
)

// alive compares start times in clock ticks since boot, which no change of the
// wall clock can disturb.
func (e entry) alive() bool {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(e.Pid) + "/stat")
	if err != nil {
		return false
	}
	// The fields after the name, which may itself hold spaces and parentheses.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	const state, startTime = 0, 19
	return len(fields) > startTime && fields[state] != "Z" && (e.ProcStart == "" || fields[startTime] == e.ProcStart)
}
