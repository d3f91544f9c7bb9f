// Stands for a package of unstyled components. The test moves it into node_modules, where nothing is stamped.
import { createContext, createElement as h, useContext } from "react";
import { createPortal } from "react-dom";

export const Trigger = (props) => h("button", props);
export const Caption = (props) => h("label", props);
export const Rule = (props) => h("hr", props);
export const Layer = (props) => h("section", props);
export const Portal = ({ children }) => createPortal(children, document.body);
export const Control = ({ render }) => render();
export const themed = (Component) => (props) => h(Component, { ...props, className: "themed" });

const Page = createContext();
export const Outlet = () => h(useContext(Page));
export const RouterProvider = ({ layout, page }) => h(Page, { value: page }, h(layout));
