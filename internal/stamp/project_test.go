package stamp

import "testing"

func TestProjectMarksTagsAndCallSites(t *testing.T) {
	options := Options{CallSites: true, Project: "3fa9c1"}
	recorder := ";function $aponta" + recorderBody
	for _, c := range []struct{ src, path, want string }{
		{"<p>é<É/></p>\n", "港.tsx",
			`<p data-aponta-loc="港.tsx:1:1" data-aponta-in="3fa9c1">é{$aponta(<É/>,"3fa9c1//港.tsx:1:5 É")}</p>` + "\n" + recorder},
		{"<p>é</p>", "a.html", `<p data-aponta-loc="a.html:1:1" data-aponta-in="3fa9c1">é</p>`},
		{`<p data-aponta-loc="mine"></p>`, "a.html", `<p data-aponta-loc="mine"></p>`},
	} {
		if got := stamped(t, c.src, c.path, options); got != c.want {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}
