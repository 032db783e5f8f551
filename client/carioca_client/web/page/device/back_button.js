// Back closes what is open, as in an app. With nothing open, only a second Back leaves the page.

/** @param {() => boolean} onBack whether it closed something */
export function catchBack(onBack) {
  // Browsers skip the entries that were added without a tap.
  addEventListener("click", () => history.state?.caught || history.pushState({ caught: true }, ""));
  addEventListener("popstate", (event) => {
    // Closing one sheet may uncover another, which the next Back must close too.
    if (!event.state?.caught && onBack()) history.forward();
  });
}
