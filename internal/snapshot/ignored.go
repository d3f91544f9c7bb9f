package snapshot

import (
	"path/filepath"
	"regexp"
)

// maxNoticedBytes is the size up to which an ignored file, such as .env.local, is hashed. No copy is kept.
const maxNoticedBytes = 64 << 10

// toolOutput matches the ignored files that tools write all the time.
var toolOutput = regexp.MustCompile(
	`\.(log|tsbuildinfo|map|pid|lock|tmp|sw[a-p]|pyc)$|cache$|~$|\.timestamp-|^(\.git|\.DS_Store|Thumbs\.db|next-env\.d\.ts)$`)

// noticed reports whether this is an ignored file whose changes show.
func (s state) noticed() bool { return s.Kind == kindIgnored && s.Hash != hash{} }

// inspectIgnored brings the entry of an ignored file up to date.
func (s scanner) inspectIgnored(dir *folder, item *entry, found stat) {
	if item.State.Kind == kindIgnored && item.Stat == found {
		return
	}
	*item = entry{Name: item.Name, State: state{Kind: kindIgnored}, Stat: s.trustedStat(found), found: found}
	if !found.Mode.IsRegular() || toolOutput.MatchString(item.Name) {
		return
	}
	read, err := readBytes(filepath.Join(dir.path, item.Name), found.Mode, found.Size, maxNoticedBytes)
	if err == nil {
		item.State.Hash = hashOf(read.data)
	}
}
