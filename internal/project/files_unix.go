//go:build unix

package project

import "os/exec"

func hideWindow(*exec.Cmd) {}
