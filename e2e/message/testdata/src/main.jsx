import { Outlet, RouterProvider } from "kit";
import { createRoot } from "react-dom/client";
import { Page } from "./page.jsx";

createRoot(document.getElementById("root")).render(<RouterProvider layout={() => <Outlet />} page={Page} />);
