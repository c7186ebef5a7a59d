// The Streamlit component. Its HTML comes from templates that escape every value.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".belvedere") ?? parentElement.appendChild(document.createElement("div"));
  const follow = (link) => setTriggerValue("link", link);
  root.className = "belvedere";
  root.onclick = (event) => {
    const link = event.target.closest("a[data-go]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    root.turnsPage = Boolean(link.closest(".pages"));
    follow(link.getAttribute("href"));
  };
  if (root.shown === data.html) return;

  root.innerHTML = root.shown = data.html;
  root.views ??= {};
  for (const map of root.querySelectorAll(".map")) startMap(map, data.basemap, root.views);
  if (data.scene) startScene(root.querySelector(".scene"), data.scene, root.views, follow);
  const target = root.querySelector(".card.picked") ?? (root.turnsPage && document.querySelector("header.heading"));
  if (target) target.scrollIntoView({ block: root.turnsPage ? "center" : "nearest", behavior: "smooth" });
  root.turnsPage = false;
}
