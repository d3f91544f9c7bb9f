export interface Plan {
  id: string;
  name: string;
  summary: string;
  monthly: number;
  features: string[];
  popular?: boolean;
}

export const plans: Plan[] = [
  {
    id: "starter",
    name: "Starter",
    summary: "For a side project.",
    monthly: 0,
    features: ["5 monitors", "Checks every 5 minutes", "Email alerts"],
  },
  {
    id: "pro",
    name: "Pro",
    summary: "For a product with customers.",
    monthly: 20,
    features: ["50 monitors", "Checks every 30 seconds", "SMS and chat alerts", "A public status page"],
    popular: true,
  },
  {
    id: "team",
    name: "Team",
    summary: "For people who share a pager.",
    monthly: 60,
    features: ["500 monitors", "Checks from 12 regions", "On-call schedules", "Single sign-on"],
  },
];
