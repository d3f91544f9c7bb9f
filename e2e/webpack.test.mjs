import { rsbuildRow, rspackRow, webpackRow } from "./frameworks/rows.mjs";
import { testRows } from "./frameworks/suite.mjs";

testRows([webpackRow, rspackRow, rsbuildRow]);
