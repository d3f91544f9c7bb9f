version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nilerr, unconvert, unparam, usetesting]
  settings:
    misspell:
      ignore-rules: [cancelled]
    # Imports run one way; see docs/architecture.md.
    depguard:
      rules:
        ground:
          files: ["**/internal/{project,redact,request,stamp,syntax,text,wire,command,clock}/*.go", "!$test"]
          allow: [aponta/internal/text, aponta/internal/request, aponta/internal/command, aponta/internal/stamp]
          deny: [{ pkg: aponta/, desc: this package is at the bottom }]
          list-mode: lax
        parts:
          files: ["**/internal/{agent,editor,message,report,search,snapshot,source,store,trace}/**.go"]
          deny:
            - { pkg: aponta/internal/dispatch, desc: the dispatcher imports its parts }
            - &server { pkg: aponta/internal/server, desc: the ways in are at the top }
            - &daemon { pkg: aponta/internal/daemon, desc: the ways in are at the top }
            - &mcp { pkg: aponta/internal/mcp, desc: the ways in are at the top }
        evidence:
          files: ["**/internal/{report,search,source,trace}/*.go"]
          deny: [{ pkg: aponta/internal/message, desc: wording comes after the evidence }]
        source:
          files: ["**/internal/{source,trace}/*.go"]
          deny: [{ pkg: aponta/internal/search, desc: the search is built on this package }]
        dispatch:
          files: ["**/internal/dispatch/*.go"]
          deny: [*server, *daemon, *mcp]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
