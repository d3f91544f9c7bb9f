// The engines paint an SVG image in ways of their own, which no feature test tells apart.

export const isGecko = CSS.supports("-moz-appearance", "none");
export const isWebKit = navigator.vendor.startsWith("Apple");
