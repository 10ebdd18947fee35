import { globToRegExp } from "./hosts.ts";

const REGION = "[a-z]{2}(-[a-z]+)+-\\d+";

const MODEL_PROVIDERS: readonly RegExp[] = [
  ...[
    "api.openai.com",
    "api.anthropic.com",
    "api.mistral.ai",
    "api.groq.com",
    "api.together.xyz",
    "api.together.ai",
    "api.fireworks.ai",
    "api.deepseek.com",
    "api.x.ai",
    "api.cohere.com",
    "api.cohere.ai",
    "api.perplexity.ai",
    "openrouter.ai",
    "generativelanguage.googleapis.com",
    "aiplatform.googleapis.com",
    "*-aiplatform.googleapis.com",
    "oauth2.googleapis.com",
    "*.openai.azure.com",
    "*.services.ai.azure.com",
    "*.cognitiveservices.azure.com",
  ].map(globToRegExp),
  // Only a region may stand here: with a glob, anyone's S3 bucket named bedrock-runtime would match.
  new RegExp(`^bedrock-runtime(-fips)?\\.${REGION}\\.amazonaws\\.com$`),
];

export function isModelProvider(host: string): boolean {
  return MODEL_PROVIDERS.some((name) => name.test(host));
}
