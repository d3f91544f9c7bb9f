package snapshot

import (
	"path"
	"slices"
	"sync"

	"aponta/internal/project"
)

// nestedHeads returns the commit of each worktree and submodule that the latest scan found in the project.
func (s *Store) nestedHeads() map[string]string {
	heads := map[string]string{}
	var mu sync.Mutex
	var repositories []*folder
	for level := subfolders([]*folder{s.latest}); len(level) > 0; level = subfolders(level) {
		repositories = append(repositories, slices.DeleteFunc(slices.Clone(level), isPlainFolder)...)
	}
	// A commit that could not be read counts as one that has moved.
	_ = inParallel(s.open, repositories, func(dir *folder) error {
		name, _ := s.project.Rel(dir.path)
		head := s.headOf(name)
		mu.Lock()
		defer mu.Unlock()
		heads[name] = head
		return nil
	})
	return heads
}

func isPlainFolder(dir *folder) bool {
	_, isRepository := dir.find(".git")
	return !isRepository
}

func (s *Store) headOf(dir string) string {
	return (&project.Project{Root: s.project.Abs(dir)}).Head()
}

// updateHeads notes the present commits of the project and of the nested
// repositories that hold the changes, and reports whether any has moved.
func (s *Store) updateHeads(turn *record, chosen []*change) (moved bool) {
	head := s.project.Head()
	moved = slices.ContainsFunc(turn.Heads, func(then string) bool { return then != head })
	turn.Heads = []string{head}
	if turn.NestedHeads == nil {
		turn.NestedHeads = map[string]string{}
	}
	for _, dir := range s.repositoriesOf(chosen) {
		head := s.headOf(dir)
		moved = moved || head != turn.NestedHeads[dir]
		turn.NestedHeads[dir] = head
	}
	return moved
}

func (s *Store) repositoriesOf(chosen []*change) (found []string) {
	visited := map[string]bool{".": true}
	for _, changed := range chosen {
		for dir := path.Dir(changed.Path); !visited[dir]; dir = path.Dir(dir) {
			visited[dir] = true
			if exists(s.project.Abs(path.Join(dir, ".git"))) {
				found = append(found, dir)
			}
		}
	}
	return found
}
