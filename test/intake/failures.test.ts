import { expect, test } from "vitest";
import { onlyExplored } from "../../src/intake/failures/exploring.ts";
import { newFailures } from "../../src/intake/failures/new-failures.ts";
import { wantedBy } from "../../src/intake/failures/wanted.ts";
import { tellingLine } from "../../src/intake/telling-line.ts";
import { mayBeSameBuild } from "../../src/ticket/proof/builds.ts";

/** One file of code before and after, and a new test. */
const wanted = (old, change, tested, output) =>
  wantedBy(
    output,
    [
      { path: "src/shop.x", base: old, control: old, change, isReverted: true },
      { path: "test/new.x", base: undefined, control: tested, change: tested, isReverted: false },
    ],
    ["test"],
  ).join();

test.each([
  [
    "Python",
    "def total(): pass",
    "def total(): pass\ndef net(): pass",
    "from shop import net",
    "ImportError: cannot import name 'net' from 'shop'",
    "net",
  ],
  ["Go", "", "func Net() int {", "Net()", "./a_test.go:5:2: undefined: Net", "Net"],
  ["Rust", "fn net() {", "pub fn net() {", "shop::net()", "error[E0603]: function `net` is private", "net"],
  [
    "Java",
    "class A {",
    "class A {\n  int net() {",
    "a.net()",
    "A.java:3: error: cannot find symbol\n  symbol:   method net()",
    "net",
  ],
  ["C", "", "int net(int a) {", "net(1);", "t.c:(.text+0x9): undefined reference to `net'", "net"],
  ["a shell", "", "net() {", '[ "$(net)" = 1 ]', "t.sh: line 2: net: command not found", "net"],
  ["an unknown language", "", "sub net {", "net(1)", "Fehler: net unbekannt", "net"],
  [
    "an argument",
    "def total(a):",
    "def total(a, exact=False):",
    "total(1, exact=True)",
    "TypeError: total() got an unexpected keyword argument 'exact'",
    "exact",
  ],
  [
    "an overload",
    "class A {\n  int fee() {",
    "class A {\n  int fee() {\n  int fee(int tries) {",
    "a.fee(2)",
    "T.java:3: error: method fee in class A cannot be applied to given types;",
    "fee",
  ],
  [
    "a new export",
    "function net() {",
    "export function net() {",
    "import { net }",
    "SyntaxError: The requested module './shop.js' does not provide an export named 'net'",
    "net",
  ],
])("what only the change brings, in %s", (_, old, change, tested, output, names) => {
  expect(wanted(old, change, tested, output)).toBe(names);
});

test.each([
  [
    "a new message",
    "return 1",
    'throw new RangeError("out of stock")',
    'throws(total, RangeError, "out of stock")',
    "AssertionError: Missing expected exception (RangeError): out of stock",
  ],
  [
    "a new field",
    "return { total }",
    "return { total, currency }",
    "equal(order.currency)",
    "AssertionError: expected undefined to equal currency",
  ],
  [
    "a crash",
    "user.name",
    "user.name if user else None",
    "user = None; name(user)",
    "AttributeError: 'NoneType' object has no attribute 'name'",
  ],
  ["a forgotten import", "os.getcwd()", "import os\nos.getcwd()", "import os", "NameError: name 'os' is not defined"],
  [
    "a helper that is wired in",
    "function total() {",
    "function net() {\nfunction total() { return net()",
    "total()",
    "Error: expected 15, got 5",
  ],
  [
    "one test of two",
    "def total():",
    "def net():\ndef total(): return net()",
    "shop.net(); shop.total()",
    "___ test_net ___\nE   AttributeError: module 'shop' has no attribute 'net'\n___ test_total ___\nE   assert 5 == 15",
  ],
])("a real failure, with %s", (_, old, change, tested, output) => expect(wanted(old, change, tested, output)).toBe(""));

const mocha = (...titles) =>
  `  ${titles.length} failing\n${titles.map((title, at) => `  ${at + 1}) orders\n   ${title}:\n  error: duplicate key\n`).join("")}`;

test.each([
  [
    "the same tests, in other times and order",
    "not ok 1 - a (3ms)\nnot ok 2 - b",
    "not ok 4 - b\nnot ok 7 - a (12.5ms)",
    [],
  ],
  ["one test for another", mocha("saves"), mocha("loads"), ["1) orders saves:"]],
  [
    "a linter's finding more",
    "a.py:3:1: F401 os\na.py:9:1: F401 re\nFound 2 errors",
    "a.py:2:1: F401 os\nFound 1 error",
    ["a.py:9:1: F401 re"],
  ],
  ["a failure before the tests began", "a.ts(1,1): error TS2322: no", "not ok 1 - a", ["a.ts(1,1): error TS2322: no"]],
])("new failures: %s", (_, output, onBase, expected) => expect(newFailures(output, onBase)).toEqual(expected));

test("a Mocha error is quoted whatever its name", () =>
  expect(tellingLine(mocha("saves"), true)).toBe("error: duplicate key"));

test.each([
  ["pytest tests/test_typo.py", "ERROR: file or directory not found: tests/test_typo.py", true],
  ["pytest -k typo", "=== no tests ran in 0.01s ===", true],
  ["python -m unittest tests.typo", "ModuleNotFoundError: No module named 'tests.typo'", true],
  ["python -m pytest", "/usr/bin/python: No module named pytest", true],
  ["npm run tset", 'npm error Missing script: "tset"', true],
  ["python -m unittest tests.real", "FAIL: test_a (tests.real.A)\nAssertionError: 1 != 2", false],
  ["node there.js", "Error: Cannot find module './lib.js'\nRequire stack:\n- there.js", false],
  ["sh -c curl localhost | grep 15", "", false],
])("%s only explored, or did not", (line, output, expected) => {
  const argv = line.startsWith("sh -c") ? ["sh", "-c", line.slice(6)] : line.split(" ");
  expect(onlyExplored(argv, output, (path) => path === "there.js")).toBe(expected);
});

test.each([
  ["4.2.0", "v4.2.0", true],
  ["V 4.2", "Android 4.2.0 (118)", true],
  ["build 118", "#0118", true],
  ["Staging", "staging ", true],
  ["4.2.0 (118)", "4.2.0+119", false],
  ["4.2.0", "4.2.0-rc1", false],
  ["4.2.1", "4.2.10", false],
  ["4.2", "4.20", false],
  ["production", "staging", false],
])("the builds %j and %j may be one: %s", (a, b, same) => expect(mayBeSameBuild(a, b)).toBe(same));

test("a function that has moved to a new file is not wanted, whatever the folders are called", () => {
  const total = (body) => `exports.total = (price, qty) => ${body};`;
  const files = [
    {
      path: "cart.js",
      base: total("price"),
      control: total("price"),
      change: "module.exports = require('./pricing');",
      isReverted: true,
    },
    { path: "pricing.js", base: undefined, control: undefined, change: total("price * qty"), isReverted: true },
    {
      path: "qty.test.js",
      base: undefined,
      control: "qty = 3; total(2, qty)",
      change: "qty = 3; total(2, qty)",
      isReverted: false,
    },
  ];
  expect(wantedBy("AssertionError: total 2 == 6\nat /src/an-undeclared/qty.test.js:1", files, [])).toEqual([]);
});
