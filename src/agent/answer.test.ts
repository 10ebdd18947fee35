import { expect, it } from "vitest";
import { extractAnswer } from "./answer.ts";

it.each([
  ["  plain words \n", "plain words"],
  ['"a bare string"', "a bare string"],
  ['{"text":"no","choices":[{"message":{"content":"chat"}}]}', "chat"],
  ['{\n "result": "last key",\n "answer": "earlier key"\n}', "earlier key"],
  ['{"text": 3, "output": {"content": "nested"}}', "nested"],
  ['\ufeff{"answer":""}', ""],
  ['log\r\n{"answer":"draft"}\r\n{"answer":"final"}\r\n{"usage":1}\r\n{broken}\r\nbye', "final"],
  ['{"status":"ok"}', '{"status":"ok"}'],
  ['["text"]', '["text"]'],
  ["42", "42"],
  ['{"answer":"cut', '{"answer":"cut'],
])("the answer in %j is %j", (output, answer) => {
  expect(extractAnswer(output)).toBe(answer);
});
