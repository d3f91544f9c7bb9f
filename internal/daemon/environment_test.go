package daemon

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/project"
)

func TestWhatCameFromAnEnvFileIsLeftOut(t *testing.T) {
	for title, c := range map[string]struct{ file, env, want string }{
		"loaded":                  {"KEY=app\nDB=x\n", "KEY=app|DB=x|TERM=t", "TERM=t"},
		"exported":                {"KEY=app\nDB=x\n", "KEY=mine|DB=x", "KEY=mine"},
		"the same, never loaded":  {"KEY=app\nDB=x\n", "KEY=app", "KEY=app"},
		"as saved on Windows":     {"\uFEFFKEY=app\r\nDB=x \r\n", "KEY=app|DB=x", ""},
		"quoted, with comments":   {"# OLD=1\nexport KEY = 'a#b' # why\nDB=x # why\nC: `c`\n", "KEY=a#b|DB=x|C=c", ""},
		"several lines":           {"PEM=\"a\nB=b\"\nKEY=\"c\\nd\"\n", "PEM=a\nB=b|KEY=c\nd", ""},
		"empty and broken lines":  {"UNSET=\nwhat is this\nKEY=app", "KEY=app", ""},
		"expanded or decrypted":   {"KEY=${OTHER}\nDB=encrypted:abc\nNONE=$NOTHING", "KEY=o|DB=x|OTHER=o", "OTHER=o"},
		"passed on from a shell":  {"KEY=${KEY:-none}\nDB=x", "KEY=mine|DB=x", "KEY=mine"},
		"needed, or meant for us": {"HOME=/h\nAPONTA_EDITOR=zed\nDB=x", "HOME=/h|APONTA_EDITOR=zed|DB=x", "HOME=/h|APONTA_EDITOR=zed"},
	} {
		if got := strings.Join(withoutLoaded(strings.Split(c.env, "|"), []string{c.file}), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", title, got, c.want)
		}
	}
}

func TestEnvFilesAreReadFromTheAppUpToTheRoot(t *testing.T) {
	outer := project.Real(t.TempDir())
	want := map[string]bool{
		"shop/web/.env.local": false, "shop/.env": false, "shop/web/.env.example": true, "shop/api/.env": true, ".env": true,
	}
	variable := strings.NewReplacer("/", "_", ".", "_").Replace
	for name := range want {
		path := filepath.Join(outer, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(variable(name)+"=1"), 0o644); err != nil {
			t.Fatal(err)
		}
		t.Setenv(variable(name), "1")
	}
	p := &project.Project{Root: filepath.Join(outer, "shop")}
	env := daemonEnvironment(p, p.Abs("web"))
	for name, kept := range want {
		if slices.Contains(env, variable(name)+"=1") != kept {
			t.Errorf("the variable of %s: kept is %v", name, !kept)
		}
	}
}

func FuzzEnvFile(f *testing.F) {
	f.Add("export A = \"x\\\"\n\" # c\r\nB: '\nC=`")
	f.Fuzz(func(t *testing.T, file string) {
		env := []string{"HOME=/h", "=C:=C:\\", "NO.FILE.NAMES=this"}
		if got := withoutLoaded(env, []string{file}); !slices.Equal(got, env) {
			t.Fatalf("got %q", got)
		}
	})
}
