import { Button, Form, Input, Menu, Select, Table, Tabs } from "antd";

const crops = [{ key: "pear", name: "Pear crop", kilos: 4 }, { key: "plum", name: "Plum crop", kilos: 7 }];
const columns = [
  { key: "name", title: "Crop", dataIndex: "name" },
  { key: "kilos", title: "Kilos", render: (crop) => <b>{`${crop.kilos} kg`}</b> },
];

export const Antd = () => (
  <main>
    <Select id="soil" style={{ width: 200 }}>
      <Select.Option value="loam">Loam</Select.Option>
      <Select.Option value="clay">Clay</Select.Option>
    </Select>
    <Select id="month" style={{ width: 200 }} options={["May", "June", "July"].map((value) => ({ value }))} />
    <Menu>
      <Menu.Item key="water">Water</Menu.Item>
      <Menu.Item key="prune">Prune</Menu.Item>
    </Menu>
    <Menu items={[{ key: "sow", label: "Sow" }, { key: "reap", label: "Reap" }]} />
    <Tabs items={[{ key: "trees", label: "Trees" }, { key: "tools", label: "Tools" }]} />
    <Form>
      <Form.Item name="height" label="Height">
        <Input />
      </Form.Item>
      <Button>Save</Button>
    </Form>
    <Table dataSource={crops} columns={columns} pagination={false} size="small" />
    <Table dataSource={[]} size="small">
      <Table.Column key="tree" title="Tree" />
      <Table.Column key="age" title="Age" />
    </Table>
  </main>
);
