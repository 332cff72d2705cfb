// Flet's file picker cannot ask for the camera, so the app asks for a file of this made-up kind.
HTMLInputElement.prototype.click = function () {
  window.cameraWasUsed = this.accept.trim() === ".camera";  // for transfers.js
  if (window.cameraWasUsed) {
    this.accept = "image/*";
    this.setAttribute("capture", "environment");
  }
  HTMLElement.prototype.click.call(this);
};
