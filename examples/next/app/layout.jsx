import "./styles.css";

export const metadata = { title: "Tidewatch regions", icons: "data:," };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
