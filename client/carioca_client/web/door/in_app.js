// A browser inside another app is first told to move to Safari or Chrome.

/** Settles at once in an ordinary browser, and otherwise if the guest chooses to stay. */
export function staysHere() {
  const [advice, usual, address, stay] = ["in-app", "usual", "address", "stay"].map((id) =>
    document.getElementById(id),
  );
  if (!advice || !usual || !address || !stay) return Promise.resolve();
  address.textContent = location.href;
  return new Promise((goOn) => {
    stay.onclick = () => {
      [advice.hidden, usual.hidden] = [true, false];
      goOn(undefined);
    };
  });
}
