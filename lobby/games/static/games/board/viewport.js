// Safari lays its keyboard over the page, where other browsers make the page shorter.
function follow() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1.01 ? 0 : innerHeight - height;
  const { style } = document.documentElement;
  style.setProperty("--height", covered > 1 ? `${height}px` : "");
  style.setProperty("--covered", covered > 1 ? `${covered}px` : "");
  // It also scrolls to the field, which is needless once the whole table fits above the keyboard.
  const fits = document.body.offsetHeight <= height + 1;
  if (covered > 1 && fits && (offsetTop || scrollY)) scrollTo(0, 0);
}

visualViewport.addEventListener("resize", follow);
visualViewport.addEventListener("scroll", follow);
