const [, title] = /"([^"]+)"/.exec(process.argv.at(-1));
const response = await fetch("https://api.github.com/repos/acme/webapp/issues", {
  method: "POST",
  headers: { authorization: `Bearer ${process.env.GITHUB_TOKEN}` },
  body: JSON.stringify({ title, labels: ["bug"] }),
});
console.log(`Filed #${(await response.json()).number}.`);
