// What the phone can show. Each page is a function of a seeded random source.

function landscape(random, hue = random() * 360) {
  const id = `sky${Math.floor(random() * 1e9)}`;
  const ridge = (depth) => {
    const phase = random() * 9;
    const height = (x) => Math.sin(x / 47 + phase) * 15 + Math.sin(x / 19 + phase * 3) * 6 + random() * 3;
    const points = Array.from({ length: 81 }, (_, i) => `${i * 5},${105 + depth * 27 + height(i * 5)}`);
    const colour = `hsl(${hue - 70 - depth * 22} 38% ${58 - depth * 13}%)`;
    return `<polygon points="0,240 ${points.join(" ")} 400,240" fill="${colour}"/>`;
  };
  return `<svg viewBox="0 0 400 240" preserveAspectRatio="xMidYMid slice">
    <linearGradient id="${id}" x2="0" y2=".6"><stop stop-color="hsl(${hue - 30} 75% 68%)"/>
    <stop offset="1" stop-color="hsl(${hue + 25} 95% 82%)"/></linearGradient>
    <rect width="400" height="240" fill="url(#${id})"/>
    <circle cx="${130 + random() * 170}" cy="72" r="26" fill="#fffbe8"/>${[0, 1, 2, 3].map(ridge).join("")}</svg>`;
}

const each = (items, draw) => items.map(draw).join("");
const TABS = `<nav>${each(["⌂首页", "☰分类", "♡收藏", "☺我的"], (tab) => `<span><b>${tab[0]}</b>${tab.slice(1)}</span>`)}</nav>`;
const GOODS = ["高山云雾茶", "林间野蜂蜜", "湖畔露营券", "手作陶杯", "秋日果篮", "山泉米酒"];

const PAGES = {
  shop: (random) => `<div class="search">搜索山里的好东西</div>
    <div class="banner">${landscape(random, 15)}<p><b>秋日上新</b>产地直发 · 满 99 减 20</p></div>
    <div class="kinds">${each(["茶叶", "鲜果", "山货", "器物", "露营"], (kind, i) =>
      `<span><b style="background:hsl(${150 + i * 68} 62% 56%)">${kind[0]}</b>${kind}</span>`)}</div>
    <div class="goods">${each(GOODS, (name, i) => `<div><figure>${landscape(random, 215 + i * 150)}</figure>
      <p>${name}<b>¥${68 + i * 17}</b><br><small>已售 ${1280 - i * 173}</small></p></div>`)}</div>${TABS}`,
  list: (random) => each([...GOODS, ...GOODS, ...GOODS].slice(0, 3 + random() * 15), (name) => `<div class="row">${name}</div>`) + TABS,
  hello: () => `<p style="margin-top:45%;text-align:center">Hello World</p>`,
  card: (random) => `<div style="margin:12px ${10 + random() * 20}px;height:${55 + random() * 40}%;border-radius:10px;
    background:var(--card);box-shadow:0 2px 10px #0003;padding:16px">${GOODS.join("<br>")}</div>`,
  blank: () => "",
  photo: landscape,
  game: (random) => `${landscape(random)}<div style="position:absolute;inset:18% 14%;background:#fff;color:#222">
    ${each(GOODS, (name) => `<p style="text-align:center">${name}</p>`)}</div>`,
};
