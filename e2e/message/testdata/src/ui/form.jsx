import { Control } from "kit";
import { Label } from "./wrappers.jsx";

export const Field = (props) => <Control {...props} />;

export const FieldLabel = (props) => <Label className="field" {...props} />;
