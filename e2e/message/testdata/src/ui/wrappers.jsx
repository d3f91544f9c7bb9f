import * as Kit from "kit";

export const Tab = ({ className, ...props }) => <Kit.Trigger className={`tab ${className}`} {...props} />;

export const Label = (props) => <Kit.Caption {...props} />;

export const Divider = () => <Kit.Rule />;

export const Sheet = ({ children }) => (
  <Kit.Portal>
    <div className="backdrop" />
    <Kit.Layer style={{ padding: 20 }}>
      {children}
      <i>Close</i>
    </Kit.Layer>
  </Kit.Portal>
);

export const Button = (props) => <button {...props} />;
