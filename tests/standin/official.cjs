// The session of test_standin.py, made with Tencent's own client.
const automator = require("../node/node_modules/miniprogram-automator");

async function main() {
  const app = await automator.connect({ wsEndpoint: `ws://127.0.0.1:${process.argv[2]}` });
  const logged = new Promise((resolve) => {
    app.on("console", ({ type, args }) => type == "error" && resolve(args));
  });
  const thrown = new Promise((resolve) => app.on("exception", ({ message }) => resolve(message)));
  const seen = {};

  let page = await app.currentPage();
  const [add] = await page.$$("#add");
  await add.tap();
  await (await page.$("switch")).tap();
  const [card] = await page.$$("#rice");
  const [buy] = await card.$$(".buy");
  await buy.tap();
  await (await page.$("#crash")).tap();
  Object.assign(seen, { logged: await logged, thrown: await thrown });
  Object.assign(seen, { text: await buy.text(), id: await card.attribute("id") });
  Object.assign(seen, { count: await page.data("count"), taps: (await page.data()).taps });
  seen.absent = await page.$(".absent");
  seen.byXpath = (await page.getElementsByXpath("//switch")).length;
  seen.left = (await add.offset()).left;
  await Promise.allSettled([add.style("color"), add.property("value")]);
  await app.native().confirmModal();

  page = await app.navigateTo("/pages/form/form");
  await (await page.$("#name")).input("你好");
  const list = await page.$("scroll-view");
  await list.scrollTo(0, 120);
  await list.property("scrollLeft");
  await app.pageScrollTo(0);
  Object.assign(seen, { name: await page.data("name"), listTop: await list.property("scrollTop") });
  Object.assign(seen, { size: await page.size(), sum: await app.evaluate((a, b) => a + b, 1, 2) });
  seen.stack = (await app.pageStack()).map(({ path }) => path);
  seen.screenshot = (await app.screenshot()).slice(0, 8);
  app.disconnect();
  console.log(JSON.stringify(seen));
}

main();
