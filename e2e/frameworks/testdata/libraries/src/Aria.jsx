import { Button, Cell, Column, ListBox, ListBoxItem, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { Row, Select, Tab, Table, TableBody, TableHeader, TabList, TabPanel, Tabs } from "react-aria-components";

const fruits = [{ id: "pear", name: "Pear" }, { id: "plum", name: "Plum" }, { id: "fig", name: "Fig" }];

const Action = (props) => <MenuItem {...props} className="action" />;

export const Aria = () => (
  <main>
    <ListBox aria-label="Fruits" items={fruits}>
      {(fruit) => <ListBoxItem>{fruit.name}</ListBoxItem>}
    </ListBox>
    <Select aria-label="Soil">
      <Button>Choose soil</Button>
      <Popover>
        <ListBox>
          <ListBoxItem id="loam">Loam</ListBoxItem>
          <ListBoxItem id="clay">Clay</ListBoxItem>
        </ListBox>
      </Popover>
    </Select>
    <MenuTrigger>
      <Button>Actions</Button>
      <Popover>
        <Menu>
          <Action>Water</Action>
          {["Prune", "Graft"].map((name) => <Action key={name} id={name}>{name}</Action>)}
        </Menu>
      </Popover>
    </MenuTrigger>
    <Tabs>
      <TabList aria-label="Shed">
        <Tab id="trees">Trees</Tab>
        <Tab id="tools">Tools</Tab>
      </TabList>
      <TabPanel id="trees">Ten of them</TabPanel>
    </Tabs>
    <Table aria-label="Harvest">
      <TableHeader>
        <Column isRowHeader>Crop</Column>
      </TableHeader>
      <TableBody items={fruits}>
        {(fruit) => (
          <Row>
            <Cell>{`${fruit.name} crop`}</Cell>
          </Row>
        )}
      </TableBody>
    </Table>
  </main>
);
