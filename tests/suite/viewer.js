// Works the viewer as a person would, and writes what it showed into the page.
{
  const text = (id) => document.getElementById(id).textContent;
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const report = { views: [], values: [text("value")], choices: [], claims: text("claims") };

  for (const square of setup.squares) {
    document.getElementById("square").value = square;
    document.getElementById("jump").requestSubmit();
    ["-", "-", "ArrowLeft", "ArrowRight"].forEach(press);
    draw();
    const [[low, high], found] = [view.window(), []];
    eachInSight(low, high, (file, rank, piece) => found.push([file, rank, piece]));
    found.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const pieces = found.map(([file, rank, piece]) => ({ piece, at: [`${low[0] + BigInt(file)}`, `${low[1] + BigInt(rank)}`] }));
    report.views.push({ window: `${low}:${high}`, pieces, pointed: text("pointed") });
    press("0");
  }

  for (let left = Number(document.getElementById("ply").max); left > 0; left--) {
    press("n");
    report.values.push(text("value"));
  }
  report.end = text("move");
  draw();
  press("Home");
  while (!document.getElementById("choice").disabled) {
    press("c");
    report.choices.push(text("move").match(/Black chooses (.*)/)[1]);
  }

  const touch = (type, pointerId, clientX, clientY) =>
    canvas.dispatchEvent(new PointerEvent(`pointer${type}`, { pointerId, clientX, clientY }));
  view.centre([0n, 0n, 0n]);
  view.scale = 20;
  touch("down", 1, 100, 100);
  touch("move", 1, 160, 140);
  report.dragged = view.middle.slice(0, 2).join();
  touch("down", 2, 260, 140);
  touch("move", 2, 210, 140);
  report.pinched = view.scale / 20;

  const paper = () => (document.getElementById("theme").click(), getComputedStyle(document.body).backgroundColor);
  report.themes = new Set([paper(), paper()]).size;
  report.fits = document.documentElement.scrollWidth <= innerWidth && canvas.clientHeight > 300;
  report.title = document.querySelector("h1").textContent;
  document.body.append(Object.assign(document.createElement("pre"), { id: "report", textContent: JSON.stringify(report) }));
}
