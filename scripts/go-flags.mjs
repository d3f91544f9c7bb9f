// How the binary is compiled, for a build and for a release alike.

/**
 * A system's package must fit in 20 MB. These packages mostly wait on the disk or the network, or run once, and compiling
 * them without inlining saves about 0.8 MB.
 */
const NOT_INLINED =
  `crypto/... vendor/... math/big encoding/asn1 text/template/... net/http/... go.yaml.in/... mvdan.cc/...
  github.com/modelcontextprotocol/... github.com/google/... github.com/segmentio/... github.com/spf13/... github.com/shirou/...
  github.com/yuin/... aponta/cmd/... aponta/internal/agent/... aponta/internal/daemon aponta/internal/direct
  aponta/internal/dispatch aponta/internal/message aponta/internal/setup`.split(/\s+/);

export const binaryFlags = (version) => [
  ...NOT_INLINED.map((pattern) => `-gcflags=${pattern}=-l`),
  `-ldflags=-s -w -funcalign=8 -X aponta/internal/daemon.Version=${version}`,
];
