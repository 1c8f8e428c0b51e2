// Enter in any box of the exercise presses Check. By the key's release, the box has sent its text.
export default function () {
  const check = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.target.matches(".st-key-exercise input")) {
      document.querySelector(".st-key-check button")?.click();
    }
  };
  document.addEventListener("keyup", check, true);
  return () => document.removeEventListener("keyup", check, true);
}
