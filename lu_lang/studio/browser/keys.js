// The keys that work in every part of the studio, and the keys that a view gives its buttons.
function pressShortcut(event) {
  const withControl = event.ctrlKey || event.metaKey;
  const isTyping = event.target.closest("input:not([type=range]), [contenteditable], [role=dialog], [role=combobox]");
  const part = ["Digit1", "Digit2", "Digit3"].indexOf(event.code);
  if (withControl && event.key === "s") emitEvent("save");
  else if (withControl && event.key === "k") emitEvent("find");
  // On a Mac, Option with a digit types a character such as #.
  else if (event.altKey && !withControl && part >= 0 && /\d/.test(event.key)) emitEvent("part", part);
  else if (!(withControl || event.altKey || isTyping)) {
    const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
    const button = buttons.find((it) => it.ariaKeyShortcuts === event.key && it.checkVisibility());
    if (!button) return;
    button.click();
  } else return;
  event.preventDefault();
}

addEventListener("keydown", pressShortcut);
