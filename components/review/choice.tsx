import type { ComponentProps } from "react";
import { Field, Select } from "@/components/ui/field";

type Props = ComponentProps<"select"> & {
  label: string;
  options: readonly string[];
  nameOf: (option: string) => string;
};

/** A labelled choice between a few fixed values. */
export const Choice = ({ label, options, nameOf, ...select }: Props) => (
  <Field label={label}>
    <Select {...select}>
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </Select>
  </Field>
);
