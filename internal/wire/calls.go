package wire

import (
	"context"

	"aponta/internal/request"
)

// Call is one of the daemon's calls, with the types of its body and its result.
type Call[Body, Result any] func(context.Context, Body) (Result, error)

// Answer has read fill in a body of the call's type, and makes the call.
func (call Call[Body, Result]) Answer(ctx context.Context, read func(body any) error) (any, error) {
	var body Body
	if err := read(&body); err != nil {
		return nil, err
	}
	return call(ctx, body)
}

// None is the body or the result of a call that has none.
type None struct{}

// SharedCalls are open to both the panel and the CLI. A field's JSON name is the name of its call.
type SharedCalls struct {
	Cancel  Call[Ref, request.Request] `json:"cancel"`
	Dismiss Call[Ref, request.Request] `json:"dismiss"`
	// Release is the go-ahead.
	Release Call[Ref, request.Request] `json:"release"`
	Undo    Call[Reverse, Reversed]    `json:"undo"`
	Redo    Call[Reverse, Reversed]    `json:"redo"`
}

// PanelCalls are all the calls that the panel can make.
type PanelCalls struct {
	SharedCalls
	TextCalls
	NoteCalls
	Select Call[Select, request.Pick]    `json:"select"`
	Forget Call[Forget, None]            `json:"forget"`
	Submit Call[Submit, request.Request] `json:"submit"`
	// Copy makes a request as Submit does, and claims it for the clipboard.
	Copy        Call[Submit, Copied]         `json:"copy"`
	CopyWaiting Call[Ref, Copied]            `json:"copyWaiting"`
	SendAgain   Call[Again, request.Request] `json:"sendAgain"`
	CopyAgain   Call[Again, Copied]          `json:"copyAgain"`
	// Preview changes nothing.
	Preview    Call[Submit, Preview]           `json:"preview"`
	Amend      Call[Amend, request.Request]    `json:"amend"`
	Seen       Call[Ref, request.Request]      `json:"seen"`
	Choose     Call[Choose, None]              `json:"choose"`
	Upload     Call[Upload, request.Picture]   `json:"upload"`
	Picture    Call[request.Picture, Image]    `json:"picture"`
	Diff       Call[FileRef, request.FileDiff] `json:"diff"`
	Open       Call[Open, None]                `json:"open"`
	Page       Call[PageReport, None]          `json:"page"`
	Captured   Call[Captured, None]            `json:"captured"`
	Checked    Call[Checked, None]             `json:"checked"`
	Measured   Call[Measured, None]            `json:"measured"`
	LookAnswer Call[LookAnswer, None]          `json:"lookAnswer"`
	// Of the Style tab's calls, only the last changes anything.
	StyleScales Call[StyleScalesAsk, StyleScales] `json:"styleScales"`
	StyleOffer  Call[StyleAsk, StyleOffer]        `json:"styleOffer"`
	StylePlan   Call[StyleAsk, StylePlan]         `json:"stylePlan"`
	WriteStyle  Call[StyleAsk, Written]           `json:"writeStyle"`
}

// ControlCalls are all the calls that the CLI and plugins can make.
type ControlCalls struct {
	SharedCalls
	Submit    Call[Submit, request.Request] `json:"submit"`
	Await     Call[Await, request.Request]  `json:"await"`
	Agents    Call[None, Agents]            `json:"agents"`
	Requests  Call[None, []request.Request] `json:"requests"`
	Status    Call[None, DaemonStatus]      `json:"status"`
	Selection Call[None, Preview]           `json:"selection"`
	Look      Call[Look, Looked]            `json:"look"`
	// Coverage takes a snapshot to find out, so it may take long.
	Coverage Call[None, request.Coverage] `json:"coverage"`
	// Stop ends the daemon for good. After Yield, dev servers start it again.
	Stop  Call[None, None] `json:"stop"`
	Yield Call[None, None] `json:"yield"`
}
