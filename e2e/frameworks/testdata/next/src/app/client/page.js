"use client";
import { Ready } from "../../Ready.jsx";
import { Shop } from "../../Shop.jsx";

export default function Page() {
  return (
    <>
      <Ready />
      <Shop />
    </>
  );
}
