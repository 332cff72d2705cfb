"""Watching what a page saves."""

# After a download, the page's `lastType` is the media type that the browser was given for it.
NOTE_DOWNLOADS_TYPE = """() => {
  const addressOf = URL.createObjectURL;
  URL.createObjectURL = (file) => {
    const address = addressOf(file);
    window.lastType = fetch(address).then((reply) => reply.headers.get("content-type"));
    return address;
  };
}"""
