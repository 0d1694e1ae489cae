// Keeps the end of a list in view as it grows, and as its box shrinks, unless the reader has scrolled back.

const NEAR = 60;

export class Following {
  isOn = true;

  /**
   * @param {HTMLElement} scroller
   * @param {HTMLElement} content
   */
  constructor(scroller, content) {
    this.scroller = scroller;
    let top = 0;
    // A box that shrinks or content that grows never moves the top back, so only the reader can turn this off.
    scroller.addEventListener("scroll", () => {
      const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR;
      if (scroller.clientHeight && (isAtEnd || scroller.scrollTop < top)) this.isOn = isAtEnd;
      top = scroller.scrollTop;
    });
    const observer = new ResizeObserver(() => this.isOn && this.toEnd());
    for (const each of [scroller, content]) observer.observe(each);
  }

  toEnd() {
    this.isOn = true;
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  /**
   * Go back to something, and follow again only if all that comes after it fits.
   * @param {HTMLElement} mark
   */
  backTo(mark) {
    const { scroller } = this;
    scroller.scrollTop = mark.offsetTop - NEAR;
    this.isOn = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR;
  }
}
