// A tap shows that it was felt before anything slower is drawn.

/** @type {Promise<void> | null} */
let coming = null;

/** Call at every tap. */
export function awaitPaint() {
  coming ??= new Promise((painted) => {
    // A timer that is set in a frame fires once the frame has been painted.
    requestAnimationFrame(() =>
      setTimeout(() => {
        coming = null;
        painted();
      }),
    );
  });
}

/** Null unless a tap has yet to be painted. A hidden page paints nothing. */
export const tapPaint = () => (document.hidden ? null : coming);
