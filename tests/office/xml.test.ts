import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { defaultLimits } from "@/lib/limits";
import { attribute, parseXml } from "@/lib/readers/xml";

const parse = (xml: string) => parseXml(xml, defaultLimits);
const escape = (text: string) => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

test("XML expands no declared entity and stops at the depth limit", () => {
  expect(parse('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;&lt;</a>').text).toBe("&e;<");
  expect(() => parse("<a>".repeat(999))).toThrow("nested too deeply");
});

test("comments are passed over, and CDATA and references are text", () =>
  expect(parse("\ufeff<?xml version='1.0'?><a>1<!-- <b> --><![CDATA[<&>]]>&#x4e2d;</a >").text).toBe("1<&>中"));

test("attributes are found under any prefix, quotes and spacing", () => {
  const element = parse(
    `<p:a xmlns:val="no" xmlns:ns1="urn:x/relationships" r:id="rel" id = '7>'\n x:val="v" ns1:embed="e"/>`,
  );
  expect(["id", "r:id", "val", "r:embed", "none"].map((name) => attribute(element, name))).toEqual([
    "7>",
    "rel",
    "v",
    "e",
    undefined,
  ]);
});

test.each(["<a><b></a>", "<a>", "</a>", '<a b="1>', "text"])("%s is called damaged", (xml) =>
  expect(() => parse(xml)).toThrow("damaged"),
);

test("any text comes back from an element and from an attribute", () =>
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.string(), (text, value) => {
      const element = parse(`<a b="${escape(value)}">${escape(text)}</a>`);
      expect([element.text, attribute(element, "b")]).toEqual([text, value]);
    }),
  ));

test("any markup is parsed or refused by name", () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(..."<>/a:=\"' !?&", "<a", "</a>", "<![CDATA[", "<!--"), { size: "medium" }),
      (parts) => {
        try {
          expect(attribute(parse(parts.join("")), "b")).toBeUndefined();
        } catch (error) {
          expect(error).toBeInstanceOf(AppError);
        }
      },
    ),
    { numRuns: 500 },
  ));
