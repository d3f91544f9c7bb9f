import { QueryClient, QueryClientProvider, useMutation, useQueries, useQuery } from "@tanstack/react-query";
import { flexRender, tableFeatures, useTable } from "@tanstack/react-table";
import { atom, useAtomValue } from "jotai";
import { createRoot } from "react-dom/client";
import { useForm } from "react-hook-form";
import { createBrowserRouter, RouterProvider } from "react-router";
import useSWR from "swr";
import { create } from "zustand";
import "./index.css";
import { startMocks } from "./mocks.js";

window.startMocks = startMocks;

async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error("Refused");
  return response.json();
}

// The words that were searched for are in no field by the time of the pick.
const searched = window.searched ?? "two words";

function Orders() {
  // Only `data` is read, so the failure causes no render.
  const { data } = useQuery({ queryKey: ["orders", { page: 2 }, searched], queryFn: () => load("/api/500/orders") });
  useQuery({ queryKey: ["drafts"], queryFn: () => load("/api/200/drafts"), enabled: false });
  useQueries({ queries: [{ queryKey: ["tags"], queryFn: () => load("/api/200/tags") }] });
  const saving = useMutation({ mutationFn: () => load("/api/409/save") });
  return (
    <button id="orders" onClick={() => saving.mutate()}>
      {data?.length} orders {saving.status}
    </button>
  );
}

function Invoices() {
  const { data } = useSWR(`/api/200/invoices?q=${searched}`, load);
  const { error } = useSWR(["/api/403/totals", searched], ([url]) => load(url), { shouldRetryOnError: false });
  useSWR(null, load);
  return <p id="invoices">{data && error ? "No invoices" : "Loading"}</p>;
}

const useCart = create(() => ({ items: 2, add() {}, remove() {}, clear() {} }));

const Submit = () => <button id="submit">Submit</button>;

function Signup() {
  const form = useForm();
  return (
    <form onSubmit={form.handleSubmit(() => {})}>
      <input {...form.register("nickname", { required: true })} />
      {form.formState.errors.nickname && <b>Required</b>}
      <Submit form={form} control={form.control} router={router} cart={useCart()} ownerState={{}} size="small" />
    </form>
  );
}

const sortedAtom = atom(true);
const features = tableFeatures({});
const data = [{ id: 7, plan: "pro" }];
const columns = [{ id: "plan", cell: ({ row }) => <b id="plan">{row.original.plan}</b> }];

function Plans() {
  const sorted = useAtomValue(sortedAtom);
  const table = useTable({ features, data, columns });
  const [cell] = table.getRowModel().rows[0].getAllCells();
  return (
    <p className="p-4" data-sorted={sorted}>
      {flexRender(cell.column.columnDef.cell, cell.getContext())}
    </p>
  );
}

function Loader({ children }) {
  const { isError } = useQuery({ queryKey: ["notes"], queryFn: () => Promise.reject(new Error("Refused")) });
  return isError && children;
}

const Notes = () => (
  <Loader>
    <p id="notes">No notes</p>
  </Loader>
);

const Page = () => (
  <main className="grid justify-items-start gap-4 p-8 text-lg">
    <Orders />
    <Invoices />
    <Signup />
    <Plans />
    <Notes />
    <button
      id="styled"
      className="relative isolate z-10 m-1 inline-flex h-9 w-40 min-w-8 shrink-0 cursor-pointer items-center justify-center gap-2 overflow-hidden rounded-md border bg-brand px-4 py-2 align-middle text-sm font-medium tracking-wide whitespace-nowrap text-white uppercase shadow-sm transition-colors hover:bg-brand/90 focus-visible:outline-2"
    >
      Styled
    </button>
  </main>
);

const router = createBrowserRouter([{ path: "/", Component: Page }]);
const client = new QueryClient({ defaultOptions: { queries: { retry: false } } });

createRoot(document.getElementById("root")).render(
  <QueryClientProvider client={client}>
    <RouterProvider router={router} />
  </QueryClientProvider>,
);
