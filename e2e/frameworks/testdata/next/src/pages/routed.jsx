import Head from "next/head";
import { Ready } from "../Ready.jsx";
import { Shop } from "../Shop.jsx";

export default function Page() {
  return (
    <>
      <Head>
        <link rel="icon" href="data:," />
      </Head>
      <Ready />
      <Shop />
    </>
  );
}
