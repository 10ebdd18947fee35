#!/usr/bin/env node
import { VERSION } from "../files/package.ts";

console.log(VERSION);
