import { Autocomplete, Button, Checkbox, FormControlLabel, MenuItem, Select, Tab, TablePagination, Tabs } from "@mui/material";
import { TextField, Tooltip } from "@mui/material";
import { createElement } from "react";

const fruits = ["Pear", "Plum", "Quince"];
const hoisted = <MenuItem value="fig">Fig</MenuItem>;
const Unstamped = () => createElement("div", null, createElement("cite", null, "Made by hand"), <br />);

export const Mui = () => (
  <main>
    <Select value="" displayEmpty id="fruit">
      <MenuItem value="">Nothing</MenuItem>
      {fruits.map((fruit) => (
        <MenuItem key={fruit} value={fruit}>{fruit}</MenuItem>
      ))}
      {hoisted}
    </Select>
    <Tabs value={0}>
      <Tab label="Trees" />
      <Tab label="Tools" />
    </Tabs>
    <Tooltip title="Keeps it">
      <Button startIcon={<b>+</b>}>Save</Button>
    </Tooltip>
    <TextField label="Height" />
    <FormControlLabel control={<Checkbox />} label="Ripe" />
    <Autocomplete
      options={["Loam", "Clay"]}
      renderInput={(params) => <TextField {...params} label="Soil" />}
      renderOption={({ key, ...props }, soil) => <li key={key} {...props}><u>{soil}</u></li>}
    />
    <TablePagination component="div" count={9} page={0} rowsPerPage={10} onPageChange={() => {}} />
    <Unstamped />
  </main>
);
