// Lets Pyodide know an iPad, so this must be imported before it.
//
// Pyodide does without WebAssembly's garbage collection on iOS, where that crashes WebKit. An iPad
// calls itself a Mac, and Pyodide tells them apart by a number that only a page has. So page.js
// gives that number as this worker's name.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });
