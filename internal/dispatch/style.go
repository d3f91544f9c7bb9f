package dispatch

import (
	"aponta/internal/direct"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// StyleScales returns the project's steps for the Style tab's controls.
func (d *Dispatcher) StyleScales(ask wire.StyleScalesAsk) (wire.StyleScales, error) {
	pick, err := d.drafts.Pick(ask.PickID)
	if err != nil {
		return wire.StyleScales{}, err
	}
	return d.styles.Scales(pick, ask.Properties)
}

// StyleOffer says what typed words mean, for the page to preview and measure.
func (d *Dispatcher) StyleOffer(ask wire.StyleAsk) (wire.StyleOffer, error) {
	pick, err := d.drafts.Pick(ask.PickID)
	if err != nil {
		return wire.StyleOffer{}, err
	}
	return d.styles.Offer(pick, ask.Typed), nil
}

// StylePlan says what WriteStyle would do, and changes nothing.
func (d *Dispatcher) StylePlan(ask wire.StyleAsk) (wire.StylePlan, error) {
	pick, err := d.drafts.Pick(ask.PickID)
	if err != nil {
		return wire.StylePlan{}, err
	}
	_, plan, err := d.styles.Plan(pick, ask)
	if err != nil {
		return wire.StylePlan{Scope: plan.Scope, Refusal: text.Of(err)}, nil
	}
	return plan, nil
}

// WriteStyle plans a style afresh, on the files as they are now, and writes it.
func (d *Dispatcher) WriteStyle(ask wire.StyleAsk) (wire.Written, error) {
	return d.writeDirect(ask.DirectWrite, func(pick *request.Pick) (direct.Change, error) {
		change, _, err := d.styles.Plan(pick, ask)
		return change, err
	})
}
