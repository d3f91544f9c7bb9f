package snapshot

import (
	"io/fs"
	"slices"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/text"
)

// maxHistoryBytes caps the versions of one file that are in memory together.
const maxHistoryBytes = 32 << 20

// attribute says of each of a turn's changes whose it is.
func (s *Store) attribute(turn *record, evidence attribution.Evidence) error {
	verdicts := make([]attribution.Verdict, len(turn.Changes))
	for i := range turn.Changes {
		verdict, err := s.judge(turn, &turn.Changes[i], evidence)
		if err != nil {
			return err
		}
		// The parts hold whole files.
		verdict.Parts = nil
		verdicts[i] = verdict
	}
	attribution.FollowSources(verdicts)
	for i, verdict := range verdicts {
		turn.Changes[i].takeVerdict(verdict)
	}
	// Only direct edits changed these.
	turn.Changes = slices.DeleteFunc(turn.Changes, func(c change) bool { return c.Before == c.After })
	return nil
}

func (s *Store) judge(turn *record, changed *change, evidence attribution.Evidence) (verdict attribution.Verdict, err error) {
	before, after, err := s.loadPair(changed.Before, changed.After)
	if err != nil {
		return verdict, err
	}
	file := attribution.File{Path: changed.Path, Before: before.seen(), Writes: s.writesOf(s.trailOf(turn), changed.Path, after)}
	verdict = attribution.Judge(file, evidence)
	if turn.wroteOwn(changed.Path) {
		parted, err := s.leaveOutOwn(turn, changed)
		if err != nil {
			return verdict, err
		}
		if !parted && verdict.Author == attribution.Agent {
			verdict.Author = attribution.Both
			verdict.Why = text.T("direct.whyEntangled")
		}
		before, after, err = s.loadPair(changed.Before, changed.After)
		if err != nil {
			return verdict, err
		}
	}
	changed.describe(before, after)
	return verdict, s.keepOthersPart(changed, after, verdict.Parts)
}

// writesOf loads a file's versions. If some are missing, or they are too many, it gives one write at an unknown time.
func (s *Store) writesOf(seen *trail, name string, last version) (writes []attribution.Write) {
	unseen := []attribution.Write{{Version: last.seen(), From: seen.turn.Began, To: time.Now()}}
	sightings := seen.writes[name]
	if len(sightings) == 0 || sightings[len(sightings)-1].state != last.state {
		return unseen
	}
	size := 0
	for _, next := range sightings {
		if next.unknown() && !last.unknown() {
			continue
		}
		loaded, err := s.load(next.state)
		size += len(loaded.data)
		if err != nil || size > maxHistoryBytes {
			return unseen
		}
		writes = append(writes, attribution.Write{Version: loaded.seen(), From: next.from, To: next.to, Since: next.since, Direct: next.own})
	}
	return writes
}

// keepOthersPart stores a file as it would be without the agent's parts, if they come out cleanly.
func (s *Store) keepOthersPart(changed *change, without version, parts []attribution.Part) error {
	for _, part := range slices.Backward(parts) {
		var merged bool
		without, merged = merge(versionOf(part.After), versionOf(part.Before), without)
		if !merged {
			return nil
		}
	}
	if without.state == changed.After || without.state == changed.Before {
		return nil
	}
	changed.Partial = true
	changed.Without = without.state
	if !without.hasBytes() {
		return nil
	}
	_, err := s.blobs.put(without.data)
	return err
}

func (c *change) takeVerdict(verdict attribution.Verdict) {
	c.Explained = verdict.Author == attribution.Agent
	c.Yours = verdict.Author == attribution.User
	c.Mixed = verdict.Author == attribution.Both
	c.Likely = verdict.Likely && !c.Explained
	c.Partial = c.Partial && !verdict.Generated
	c.Why = verdict.Why
	switch {
	case c.Partial:
		c.Why = text.T("undo.onlyAgentsPart", c.Why)
	case c.Mixed:
		c.Why = text.T("undo.wholeFile", c.Why)
	}
}

// isUsersIgnored reports whether an ignored file was written only while the model thought.
func (s *Store) isUsersIgnored(turn *record, name string, evidence attribution.Evidence) bool {
	seen := s.trailOf(turn)
	sightings := seen.writes[name]
	if len(sightings) == 0 {
		return false
	}
	last := version{state: sightings[len(sightings)-1].state}
	if last.state != absent && !last.noticed() {
		return false
	}
	file := attribution.File{Path: name, Before: attribution.Version{Exists: true}, Writes: s.writesOf(seen, name, last)}
	return attribution.Judge(file, evidence).Author == attribution.User
}

// seen gives a version to the attribution. For one with no copy, the hash stands for the bytes.
func (v version) seen() attribution.Version {
	switch {
	case v.state == absent:
		return attribution.Version{}
	case v.Kind == kindLink:
		return attribution.Version{Exists: true, Mode: fs.ModeSymlink, Data: v.data}
	case v.unknown():
		return attribution.Version{Exists: true, Data: v.Hash[:]}
	}
	return attribution.Version{Exists: true, Mode: v.Perm, Data: v.data}
}

func versionOf(seen attribution.Version) version {
	switch {
	case !seen.Exists:
		return version{}
	case seen.Mode == fs.ModeSymlink:
		return version{state{Kind: kindLink, Hash: hashOf(seen.Data)}, seen.Data}
	}
	return version{state{Kind: kindFile, Perm: seen.Mode, Hash: hashOf(seen.Data)}, seen.Data}
}
