version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, unconvert, unparam, usetesting]
  settings:
    gocritic:
      disable-all: true
      enabled-checks: [ruleguard]
      settings:
        ruleguard: { rules: "${config-path}/scripts/lint/rules.go", failOn: all }
    misspell:
      ignore-rules: [cancelled]
    # Imports run one way; see docs/architecture.md.
    depguard:
      rules:
        ground:
          files: ["**/internal/{attribution,disk,project,redact,request,stamp,syntax,text,wire,command,clock}/*.go", "!$test"]
          allow: [aponta/internal/text, aponta/internal/request, aponta/internal/command, aponta/internal/disk, aponta/internal/stamp]
          deny: [{ pkg: aponta/, desc: this package is at the bottom }]
          list-mode: lax
        work:
          files: ["**/internal/{agent,direct,editor,look,markdown,message,report,search,snapshot,source,store,trace}/**.go"]
          deny:
            - &dispatch { pkg: aponta/internal/dispatch, desc: the dispatcher imports its parts }
            - &ledger { pkg: aponta/internal/ledger, desc: only the dispatcher uses its parts }
            - &roster { pkg: aponta/internal/roster, desc: only the dispatcher uses its parts }
            - &drafts { pkg: aponta/internal/drafts, desc: only the dispatcher uses its parts }
            - &workspace { pkg: aponta/internal/workspace, desc: only the dispatcher uses its parts }
            - &pages { pkg: aponta/internal/pages, desc: only the dispatcher uses its parts }
            - &server { pkg: aponta/internal/server, desc: the ways in are at the top }
            - &daemon { pkg: aponta/internal/daemon, desc: the ways in are at the top }
            - &mcp { pkg: aponta/internal/mcp, desc: the ways in are at the top }
        evidence:
          files: ["**/internal/{report,search,source,trace}/*.go"]
          deny: [{ pkg: aponta/internal/message, desc: wording comes after the evidence }]
        source:
          files: ["**/internal/{source,trace}/*.go"]
          deny: [{ pkg: aponta/internal/search, desc: the search is built on this package }]
        owners:
          files: ["**/internal/{ledger,roster,drafts,workspace,pages}/*.go"]
          deny: [*ledger, *roster, *drafts, *workspace, *pages, *dispatch, *server, *daemon, *mcp]
        dispatch:
          files: ["**/internal/dispatch/*.go"]
          deny: [*server, *daemon, *mcp]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
