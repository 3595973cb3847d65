// @ts-check
// For keeping.css. Every browser on an iPad is WebKit and names this vendor, whatever its user agent says.

if (globalThis.navigator?.vendor === "Apple Computer, Inc.") document.documentElement.dataset.fwWebkit = "";
