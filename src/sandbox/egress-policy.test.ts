import { describe, expect, it } from "vitest";
import { type EgressMode, EgressPolicy } from "./egress-policy.ts";
import { parseAuthority } from "./hosts.ts";

function allowedAmong(mode: EgressMode, allowHosts: string[], places: string[]) {
  const policy = new EgressPolicy(mode, allowHosts);
  return places.filter((place) => policy.allows(parseAuthority(place, 443) ?? expect.fail(place)));
}

describe("the egress policy", () => {
  const models = [
    "API.OpenAI.com.",
    "us-east5-aiplatform.googleapis.com",
    "acme.openai.azure.com",
    "bedrock-runtime.us-east-1.amazonaws.com",
    "bedrock-runtime-fips.us-gov-west-1.amazonaws.com",
    "localhost:11434",
    "[::1]:8080",
  ];
  const lookalikes = [
    "api.openai.com.evil.test",
    "evilapi.openai.com",
    "api-openai.com",
    "openai.azure.com",
    "bedrock-runtime.s3.amazonaws.com",
    "storage.googleapis.com",
    "127.0.0.1.evil.test",
  ];

  it("allows model providers and loopback under llm, all under open, and nothing under none", () => {
    const all = [...models, ...lookalikes];
    expect(allowedAmong("llm", [], all)).toEqual(models);
    expect(allowedAmong("open", [], all)).toEqual(all);
    expect(allowedAmong("none", [], all)).toEqual([]);
  });

  it("applies allow_hosts under none, with globs and ports", () => {
    const allowHosts = ["*.wild.test", "Exact.test", "db.test:5432", "localhost:6379", "2001:db8::1"];
    const allowed = ["a.b.wild.test", "exact.test:1", "db.test:5432", "127.0.0.1:6379", "[2001:db8::1]:9"];
    const denied = ["wild.test", "a.exact.test", "db.test:5433", "127.0.0.1:6380"];
    expect(allowedAmong("none", allowHosts, [...allowed, ...denied])).toEqual(allowed);
  });

  it.each(["", "https://a.test", "a.test/path", "a.test:0", "a.test:70000", "a.test,b.test"])("refuses %j", (entry) => {
    expect(() => new EgressPolicy("llm", [entry])).toThrow("is not a host to allow");
  });
});
