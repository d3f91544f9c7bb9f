package server

import (
	"embed"
	"io"
	"net/http"
	"path"
	"strings"

	"aponta/internal/text"
)

// The build writes the panel and the stand-alone picker here.
//
//go:embed all:assets
var assets embed.FS

const panelPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data: blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "

// servePanel sends the panel's page, which holds its secret. The browser keeps
// other origins from reading it, and all but the dev servers' from framing it.
func (s *Server) servePanel(w http.ResponseWriter, r *http.Request) {
	// Loaded as a script or an image, the page would enter a stranger's process.
	if use := r.Header.Get("Sec-Fetch-Dest"); r.Header.Get("Sec-Fetch-Site") != "same-origin" &&
		use != "" && use != "iframe" && use != "document" {
		refuse(w, http.StatusForbidden, text.T("server.wrongOrigin"))
		return
	}
	page, err := assets.ReadFile("assets/panel.html")
	if err != nil {
		refuse(w, http.StatusNotFound, text.T("server.noPanel"))
		return
	}
	ancestors := strings.Join(s.devServers.origins(), " ")
	if ancestors == "" {
		ancestors = "'none'"
	}
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", panelPolicy+ancestors)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	// An app that is cross-origin isolated frames only pages that say these.
	header.Set("Cross-Origin-Embedder-Policy", "require-corp")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	filled := strings.NewReplacer("APONTA_SECRET", s.panel.secret, "APONTA_VERSION", s.Version)
	_, _ = io.WriteString(w, filled.Replace(string(page)))
}

// The system's own table, which mime consults, can call a script plain text.
var assetTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

// serveAsset sends a script or a style sheet; they hold no secret.
func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("asset")
	content, err := assets.ReadFile("assets/" + name)
	kind, served := assetTypes[path.Ext(name)]
	if err != nil || !served {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	_, _ = w.Write(content)
}
