// Panning, zooming and tiles, for a map that the server drew.

const TILE_PX = 256;
const MAX_TILE_ZOOM = 19;

// The wheel alone scrolls the page. With Ctrl, which is also how a trackpad reports a pinch, it zooms.
function listenForGestures(element, move, zoom) {
  element.onpointerdown = (last) => {
    const drag = (next) => {
      if (next.pointerId !== last.pointerId) return;
      move(next.clientX - last.clientX, next.clientY - last.clientY);
      last = next;
    };
    const held = new AbortController();
    addEventListener("pointermove", drag, held);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => held.abort(), held);
  };
  element.ondragstart = () => false;
  element.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100));
  };
  for (const button of element.querySelectorAll("[data-zoom]")) button.onclick = () => zoom(+button.dataset.zoom);
}

// `views` keeps each map's view for as long as the server frames it alike.
function startMap(map, basemap, views) {
  const read = (name) => [name, +map.style.getPropertyValue(`--${name}`)];
  const view = (views[map.style.cssText] ??= Object.fromEntries(["x", "y", "width", "height"].map(read)));
  const [longitude, northing, radius] = JSON.parse(map.dataset.origin ?? "[]");
  const unit = () => Math.min(map.clientWidth / view.width, map.clientHeight / view.height);
  const tiles = new Map();

  function drawScale() {
    const stretch = Math.cosh(northing + view.y / radius) / Math.cosh(northing);
    const most = Math.min(140, map.clientWidth / 4) / unit() / stretch;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = [5, 2, 1].map((step) => step * power).find((length) => length <= most) ?? power;
    map.style.setProperty("--length", metres * stretch);
    map.querySelector(".scale").textContent =
      metres >= 1000 ? `${(metres / 1000).toLocaleString("en")} km` : `${+metres.toPrecision(1)} m`;
  }

  function drawTiles() {
    const world = 2 * Math.PI * radius;
    const level = Math.max(0, Math.min(Math.round(Math.log2((world * unit()) / TILE_PX)), MAX_TILE_ZOOM));
    const count = 2 ** level, side = world / count;
    const west = (-(longitude + 180) / 360) * world, top = (Math.PI - northing) * radius;
    const across = map.clientWidth / unit() / 2, down = map.clientHeight / unit() / 2;
    const wanted = new Set();
    for (let i = Math.floor((view.x - across - west) / side); west + i * side < view.x + across; i++) {
      const first = Math.max(0, Math.floor((top - view.y - down) / side));
      for (let j = first; j < count && top - j * side > view.y - down; j++) {
        const key = `${level}/${i}/${j}`;
        wanted.add(key);
        if (tiles.has(key)) continue;
        const tile = new Image();
        tile.style.cssText = `--east: ${west + i * side}; --north: ${top - j * side}; --side: ${side}`;
        tile.alt = "";
        tile.referrerPolicy = "origin";
        tile.onload = () => map.classList.add("tiled");
        tile.onerror = () => tile.remove();
        tile.src = basemap.replace("{z}", level).replace("{x}", ((i % count) + count) % count).replace("{y}", j);
        tiles.set(key, map.querySelector(".tiles").appendChild(tile));
      }
    }
    for (const [key, tile] of tiles) if (!wanted.has(key) && tiles.delete(key)) tile.remove();
  }

  function draw() {
    if (!map.clientWidth) return;
    for (const [name, value] of Object.entries(view)) map.style.setProperty(`--${name}`, value);
    const box = [view.x - view.width / 2, -view.y - view.height / 2, view.width, view.height];
    map.querySelector("svg").setAttribute("viewBox", box.join(" "));
    if (radius) drawScale();
    if (radius && basemap) drawTiles();
  }

  listenForGestures(
    map,
    (right, down) => {
      view.x -= right / unit();
      view.y += down / unit();
      draw();
    },
    (factor) => {
      if (factor < 1 && view.width > 2 * Math.PI * radius) return;
      view.width /= factor;
      view.height /= factor;
      draw();
    },
  );
  new ResizeObserver(draw).observe(map);
}
