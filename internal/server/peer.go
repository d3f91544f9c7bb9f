package server

// trustedUser reports whether a Unix account may use the panel. Root can read our files
// anyway, and a web filter that runs as root may stand between us and the browser.
func trustedUser(uid uint32, ours int) bool { return uid == 0 || int(uid) == ours }

// lastUser is the process that last used a socket, which is all that macOS tells of one.
type lastUser struct {
	realUID uint32
	// changedUID is true for a set-uid program such as sudo.
	changedUID bool
}

// trusted does not take a set-uid program for root: any account can start one, and hand it a socket.
func (u lastUser) trusted(ours int) bool {
	return int(u.realUID) == ours || !u.changedUID && trustedUser(u.realUID, ours)
}
